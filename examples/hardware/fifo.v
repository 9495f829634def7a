// A queue of four bytes, with a bug: it says that it is full one entry too late.
// docs/hardware.md finds the bug and repairs it.
module fifo (
    input            clk,
    input            rst,
    input            push,
    input            pop,
    input      [7:0] data_in,
    output     [7:0] data_out,
    output           full,
    output           empty
);
    reg [7:0] slots[0:3];
    reg [1:0] head, tail;
    reg [2:0] count;

    assign full = count > 4;
    assign empty = count == 0;
    assign data_out = slots[head];

    wire writes = push && !full;
    wire reads = pop && !empty;

    always @(posedge clk) begin
        if (writes) slots[tail] <= data_in;
        if (rst) begin
            head  <= 0;
            tail  <= 0;
            count <= 0;
        end else begin
            head  <= head + reads;
            tail  <= tail + writes;
            count <= count + writes - reads;
        end
    end

`ifdef FORMAL
    // Registers start with any value, so the first cycle must be a reset.
    reg started = 0;
    always @(posedge clk) started <= 1;

    wire [1:0] distance = tail - head;

    always @* begin
        if (!started) assume (rst);
        if (started) begin
            no_overflow : assert (count <= 4);
            pointers_agree : assert (distance == count[1:0]);
            fills_up : cover (full);
        end
    end
`endif
endmodule
